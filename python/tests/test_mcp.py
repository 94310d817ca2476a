"""The package's command as a server, with the protocol's official client."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_gets_answers_of_the_files_as_they_are(repository: Path, mode: str) -> None:
    arguments = ["-m", "locscope", "mcp", "--repo", str(repository)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def talk() -> None:
        async with Client(server, mode=mode) as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["locate", "omissions", "callers", "symbols"]

            located = await client.call_tool("locate", {"text": "The amount of an invoice's line is wrong"})
            assert located.structured_content["files"][0]["path"] == "billing/invoice.go"
            assert (await client.call_tool("callers", {"name": 3})).is_error
            assert "line_price" in (await client.call_tool("callers", {"name": "unit_price"})).content[0].text

            [symbol] = (await client.call_tool("symbols", {"name": "unit_price"})).structured_content["symbols"]
            path = repository / symbol["path"]
            path.write_text(path.read_text().replace("def unit_price", "def item_price"))
            assert (await client.call_tool("symbols", {"name": "unit_price"})).structured_content["symbols"] == []
            findings = (await client.call_tool("omissions", {})).structured_content["findings"]
            assert "shop/prices.py" in [finding["path"] for finding in findings]

    asyncio.run(asyncio.wait_for(talk(), 120))
