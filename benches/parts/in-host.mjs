// Makes tool calls inside a real host, through its whole pipeline but with no model between them.

/** Runs in the host. It notes when each process starts and ends. */
function instrument({ ctx, agentOf, state }) {
  const { prototype } = process.getBuiltinModule('node:child_process').ChildProcess
  const { spawn } = prototype
  let [spawned, exited, lastResult, made] = [0, 0, undefined, 0]
  prototype.spawn = function (...args) {
    spawned = performance.now()
    this.once('exit', () => { exited = performance.now() })
    return spawn.apply(this, args)
  }

  // In a real turn DSH syncs its session log once before every call, with or without us. Here it would only do so
  // when an approval had been logged.
  ctx.get('sessions')[Symbol.for('cordis.original')].flush = async () => true

  async function call(session, { tool, args }) {
    spawned = exited = 0
    const start = performance.now()
    const result = await ctx.get('tools').execute({ callId: `bench_${made++}`, name: tool, arguments: args, agent: agentOf(session), signal: new AbortController().signal })
    const whole = performance.now() - start
    if (result.isError || result.value?.exitCode) throw new Error(`the call failed: ${JSON.stringify(result.content)}`)
    return { whole, around: whole - (exited - spawned), sandbox: result.value?.sandbox?.mode }
  }
  state.call = call

  /** Every stage but the tool's own work, which only the first call does. */
  state.hurry = async (session, first, calls) => {
    const dispose = ctx.on('tools/execute', async ({ agent, name, callId, arguments: args }, next) => {
      // An escalation that is still there would be logged by the tool, and DSH 0.1.0-rc.8 slows as its log grows.
      if (lastResult && args.sandbox_permissions) await ctx.get('approval').request({ agent, toolName: name, callId, reason: 'escalate' })
      return lastResult ??= await next()
    })
    const another = () => call(session, { ...first, args: { ...first.args, command: `${first.args.command} ${made}` } })
    if (!lastResult) await another()
    for (let done = 0; done < calls; done += 100) await Promise.all(Array.from({ length: Math.min(100, calls - done) }, another))
    dispose()
  }
}

export async function takeOver(dsh) {
  await dsh.evaluate(instrument)
  const inHost = method => async (...args) => dsh.evaluate(({ state }, [name, ...rest]) => state[name](...rest), [method, ...args])
  return {
    /** Gives the call's `whole` time, and the time `around` its process. */
    call: inHost('call'),
    async hurry(...args) {
      await inHost('hurry')(...args)
      await dsh.forget()
    },
  }
}
