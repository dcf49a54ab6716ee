from deploy.stack.supervisor import main

main()
