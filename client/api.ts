/** Calls the plugin's API over whichever checked transport this host has. */
import type { Rpc } from './host.ts'
import type { ApiRequest, ApiResponse, Text } from '../types.js'

export type Endpoint = ApiRequest['endpoint']
export type Arguments<E extends Endpoint> = Omit<Extract<ApiRequest, { endpoint: E }>, 'endpoint'>
export type Result<E extends Endpoint> = { [R in ApiResponse as R['endpoint']]: R['value'] }[E]
export type Api = <E extends Endpoint>(endpoint: E, args: Arguments<E>) => Promise<Result<E>>

/** The plugin answered, and said why it did not do what was asked. Any other error means that it was not reached. */
export class Refusal extends Error {
  constructor(readonly text: Text) {
    super(text.en)
  }
}

const TIMEOUT_MS = 10_000

export function createApi(rpc: Rpc): Api {
  let hasRoute = true

  async function send(body: string): Promise<ApiResponse> {
    if (hasRoute) {
      const headers = { 'content-type': 'application/json' }
      const reply = await fetch('api/auto-approval', { method: 'POST', headers, body })
      if (reply.headers.get('content-type')?.includes('json')) return await reply.json()
      if (reply.status !== 404) throw new Error(`HTTP ${reply.status}`)
    }
    // DSH 0.1.0-rc.8 gives plugins an RPC channel and no route.
    const reply = await rpc.call('/auto-approval', 'request', body)
    if (!reply.ok) throw new Error(reply.error.message)
    hasRoute = false
    return reply.value as ApiResponse
  }

  return async (endpoint, args) => {
    const timeout = new Promise<never>((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error('timed out')))
    const response = await Promise.race([send(JSON.stringify({ endpoint, ...args })), timeout])
    if (response.endpoint === 'refused') throw new Refusal(response.value)
    return response.value as Result<typeof endpoint>
  }
}
