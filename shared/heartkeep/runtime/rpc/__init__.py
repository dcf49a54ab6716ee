"""The protocols of `heartkeep.contracts.services` over HTTP: `POST /rpc/<method>`, with the arguments as one JSON object."""
