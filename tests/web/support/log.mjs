import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'

/** Repeats the newest record of the audit log until its session has `total`. Making that many real calls takes minutes. */
export function fillLog(dshHome, total) {
  using log = new DatabaseSync(join(dshHome, 'auto-approval', 'log.db'), { timeout: 5000 })
  const { session, outcome, json } = log.prepare('SELECT * FROM records ORDER BY id DESC').get()
  const { present } = log.prepare('SELECT count(*) AS present FROM records WHERE session = ?').get(session)
  const insert = log.prepare('INSERT INTO records (session, outcome, json) VALUES (?, ?, ?)')
  log.exec('BEGIN')
  for (let count = present; count < total; count++) insert.run(session, outcome, json)
  log.exec('COMMIT')
}
