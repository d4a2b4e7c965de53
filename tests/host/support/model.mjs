// The scripted model. DSH up to 0.1.5 speaks the chat completions protocol, and 0.2.1 the messages protocol.
import { createServer } from 'node:http'

function sendChat(response, { text, calls = [] }) {
  const send = body => response.write(`data: ${JSON.stringify(body)}\n\n`)
  const tool_calls = calls.map(({ callId, tool, args }, index) =>
    ({ index, id: callId, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } }))
  send({ choices: [{ index: 0, delta: calls.length ? { role: 'assistant', tool_calls } : { role: 'assistant', content: text } }] })
  send({ choices: [{ index: 0, delta: {}, finish_reason: calls.length ? 'tool_calls' : 'stop' }], usage: { prompt_tokens: 1, completion_tokens: 1 } })
  response.end('data: [DONE]\n\n')
}

function sendMessages(response, { text, calls = [] }) {
  const send = (type, body) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...body })}\n\n`)
  const blocks = calls.length
    ? calls.map(({ callId, tool, args }) => [{ type: 'tool_use', id: callId, name: tool, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(args) }])
    : [[{ type: 'text', text: '' }, { type: 'text_delta', text }]]
  send('message_start', { message: { id: 'mock', type: 'message', role: 'assistant', model: 'mock', content: [], usage: { input_tokens: 1, output_tokens: 0 } } })
  blocks.forEach(([content_block, delta], index) => {
    send('content_block_start', { index, content_block })
    send('content_block_delta', { index, delta })
    send('content_block_stop', { index })
  })
  send('message_delta', { delta: { stop_reason: calls.length ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } })
  send('message_stop')
  response.end()
}

/** Serves `answer(requestBody)`, which gives `{ text }` or `{ calls }`, on a free loopback port. */
export async function startModel(answer) {
  const server = createServer(async (request, response) => {
    try {
      const turn = await answer(JSON.parse(Buffer.concat(await request.toArray())))
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      ;(request.url.includes('/messages') ? sendMessages : sendChat)(response, turn)
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: error.message } }))
    }
  })
  await new Promise(done => server.listen(0, '127.0.0.1', done))
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() }
}
