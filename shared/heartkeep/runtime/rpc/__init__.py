"""The services' protocols over HTTP: `POST /rpc/<method>`, with the arguments as one JSON object."""
