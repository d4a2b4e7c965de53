// Calls in both directions over one stream, as JSON Lines. It joins a test to its probe inside the host.
import { createInterface } from 'node:readline'

/** Serves `methods` to the other end, and returns a function that calls the other end's. */
export function openChannel(stream, methods) {
  const waiting = new Map()
  let lastId = 0
  const send = message => stream.write(`${JSON.stringify(message)}\n`)

  async function receive({ id, method, args, value, error }) {
    if (method) {
      try {
        send({ id, value: await methods[method](...args) })
      } catch (thrown) {
        send({ id, error: thrown.stack ?? String(thrown) })
      }
      return
    }
    const { resolve, reject } = waiting.get(id)
    waiting.delete(id)
    if (error) reject(new Error(error))
    else resolve(value)
  }

  // A reset connection also closes, and that is reported below.
  createInterface({ input: stream }).on('line', line => receive(JSON.parse(line))).on('error', () => {})
  stream.setNoDelay().on('close', () => waiting.forEach(({ reject }) => reject(new Error('the other process has gone'))))

  return (method, ...args) => new Promise((resolve, reject) => {
    if (stream.destroyed) return reject(new Error('the other process has gone'))
    waiting.set(++lastId, { resolve, reject })
    send({ id: lastId, method, args })
  })
}
