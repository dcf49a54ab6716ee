from heartkeep_cli.main import main

main()
