"""The protocols of `heartkeep.services` over HTTP: `POST /rpc/<method>`, with the arguments as one JSON object."""
