#!/usr/bin/env node
const addon = await import('../dist/addon.cjs').catch(error => {
  console.error(`dsh-auto-approval: the addon does not load on ${process.platform}-${process.arch}, so the plugin approves nothing.`)
  for (let cause = error; cause; cause = cause.cause) console.error(`  ${cause.message.split('\n')[0]}`)
  process.exit(1)
})
process.exitCode = addon.runCli(process.argv.slice(2))
