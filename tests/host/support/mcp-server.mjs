// An MCP server on stdio, made with the official SDK. It appends each call that reaches it to the file named first.
import { appendFileSync } from 'node:fs'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'

const server = new McpServer({ name: 'notes', version: '1.0.0' })
const names = ['search_notes', 'list_secrets', 'list_drafts', 'create_note', 'get_and_delete', 'frobnicate', 'add_tag', 'drop_all']
for (const name of names) {
  server.registerTool(name, { description: name, inputSchema: { text: z.string() } }, ({ text }) => {
    appendFileSync(process.argv[2], `${name} ${text}\n`)
    return { content: [{ type: 'text', text: `TOOL-OUTPUT of ${name}` }] }
  })
}
await server.connect(new StdioServerTransport())
