/** The log, a page at a time: older pages on demand, and new records whenever `signal` changes. */
import { useEffect, useState } from 'react'
import { useEdits, usePlugin } from '../context.ts'
import type { LogOutcome, LogRow } from '../../types.js'

const PAGE = 100

interface Log {
  /** Newest first. A page keeps its identity, so that it need not be drawn again. */
  pages: LogRow[][]
  more: boolean
}

/** Puts the newest page on top of what is loaded, or starts afresh if records may lie between the two. */
function withNewest(log: Log | undefined, rows: LogRow[], more: boolean): Log {
  const [first = [], ...rest] = log?.pages ?? []
  const known = rows.findIndex(row => row.record.id === first[0]?.record.id)
  if (!log || known < 0) return { pages: rows.length > 0 ? [rows] : [], more }
  if (known === 0) return log
  const fresh = rows.slice(0, known)
  return { ...log, pages: first.length < PAGE ? [[...fresh, ...first], ...rest] : [fresh, first, ...rest] }
}

/** Mount it afresh for another session or outcome. */
export function useLog(session: string, outcome: LogOutcome | undefined, signal: unknown) {
  const { api } = usePlugin()
  const [log, setLog] = useState<Log>()
  const [error, setError] = useState<Error>()
  const edits = useEdits()

  useEffect(() => {
    let current = true
    api('log', { query: { session, outcome, limit: PAGE } }).then(({ rows, more }) => {
      if (!current) return
      setLog(last => withNewest(last, rows, more))
      setError(undefined)
    }, setError)
    return () => void (current = false)
  }, [api, session, outcome, signal, edits])

  const oldest = (of: Log | undefined) => of?.pages.at(-1)?.at(-1)?.record.id
  function loadOlder(): void {
    const before = oldest(log)
    api('log', { query: { session, outcome, before, limit: PAGE } }).then(
      ({ rows, more }) => setLog(last => (last && oldest(last) === before ? { pages: [...last.pages, rows], more } : last)),
      setError,
    )
  }

  return { log, error, loadOlder }
}
