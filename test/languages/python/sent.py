"""Reads servers as JSON from stdin, calls each one's tool from a real client, and prints the schema that arrives."""

import asyncio
import json
import logging
import sys
import types

from mcp.types import ElicitResult


def connect(server, callback):
    """The argument, `legacy` or `auto`, is the mode of a client of `mcp` 2. With none, the client is of `mcp` 1."""
    if len(sys.argv) > 1:
        from mcp import Client

        return Client(server, elicitation_callback=callback, mode=sys.argv[1])
    from mcp.shared.memory import create_connected_server_and_client_session

    return create_connected_server_and_client_session(server._mcp_server, elicitation_callback=callback)


async def schema_sent_by(name, code):
    module = sys.modules[name] = types.ModuleType(name)
    exec(code, module.__dict__)
    schemas = []

    async def decline(context, params):
        schemas.append(params.model_dump(by_alias=True)["requestedSchema"])
        return ElicitResult(action="decline")

    async with connect(module.mcp, decline) as client:
        await client.call_tool("run", {})
    return schemas[0] if schemas else "refused"


async def main():
    logging.disable(logging.CRITICAL)
    servers = json.load(sys.stdin)
    json.dump([await schema_sent_by(f"server_{index}", code) for index, code in enumerate(servers)], sys.stdout)


asyncio.run(main())
