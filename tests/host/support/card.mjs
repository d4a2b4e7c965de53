// The approval card's side of our API, for a host with no web server. The browser tests cover the real transports.
import assert from 'node:assert/strict'
import { eventually } from './expect.mjs'

function offerTransport({ ctx, state }) {
  ctx.provide('webServer', { port: 1 })
  ctx.provide('connection', { fetch: { register(route) { state.route = route; return () => {} } } })
}

async function post({ state }, body) {
  const request = new Request('http://127.0.0.1:1/api/auto-approval', { method: 'POST', headers: { host: '127.0.0.1:1' }, body: JSON.stringify(body) })
  const response = await state.route.fetch(request)
  return { status: response.status, ...await response.json() }
}

export async function openCard(dsh) {
  await dsh.evaluate(offerTransport)
  await eventually(() => dsh.evaluate(({ state }) => Boolean(state.route)), 'our API to register')
  async function api(endpoint, fields) {
    const { status, value } = await dsh.evaluate(post, { endpoint, ...fields })
    assert.equal(status, 200, JSON.stringify(value))
    return value
  }
  async function choose(session, callId, answer) {
    const { question } = await api('prompt', { session: session.id, callId })
    return api('choose', { session: session.id, callId, question, answer })
  }
  return {
    api,
    choose,
    /** The call, with a person who makes this choice on the card if it asks. */
    choosing: (session, call, choice, more) =>
      ({ ...call, human: ({ callId }) => choose(session, callId, { choice, ...more }) }),
  }
}
