/** What every component shares: the wording in the current language, the API, and the signal to load again. */
import { createContext, useCallback, useContext, useEffect, useRef, useState, useSyncExternalStore } from 'react'
import { Refusal, type Api, type Arguments, type Endpoint, type Result } from './api.ts'
import type { SessionProps } from './host.ts'
import type { Key } from './locales/en.ts'
import type { Text } from '../types.js'

export interface Plugin {
  api: Api
  t(key: Key, params?: Record<string, string | number>): string
}

export const PluginContext = createContext<Plugin | null>(null)

export function usePlugin() {
  const plugin = useContext(PluginContext)
  if (plugin === null) throw new Error('dsh-auto-approval: a component was rendered outside its slot')
  const { t } = plugin
  const language = t('language') as keyof Text
  const say = (text: Text) => text[language]
  const explain = (error: Error) => (error instanceof Refusal ? say(error.text) : t('unreachable', { cause: error.message }))
  return { ...plugin, language, say, explain }
}

let edits = 0
const watchers = new Set<() => void>()

/** Makes everything on screen load again. */
export function refresh(): void {
  edits += 1
  for (const watcher of watchers) watcher()
}

function watch(watcher: () => void): () => void {
  watchers.add(watcher)
  return () => watchers.delete(watcher)
}

/** Changes after an edit made on this page, and when the window regains focus. */
export function useEdits(): number {
  return useSyncExternalStore(watch, () => edits)
}

/** Changes whenever the session may have a new decision or grant; `host/api.ts` keeps the count. */
export function useActivity(props: SessionProps): unknown {
  return props.useProjection('autoApproval')
}

/** Loads now and whenever the arguments or `signal` change. The last result stays on screen meanwhile. */
export function useQuery<E extends Endpoint>(endpoint: E, args: Arguments<E>, signal?: unknown) {
  const { api } = usePlugin()
  const [state, setState] = useState<{ data?: Result<E>; error?: Error }>({})
  const edited = useEdits()
  const json = JSON.stringify(args)
  useEffect(() => {
    let current = true
    api(endpoint, JSON.parse(json)).then(
      data => current && setState({ data }),
      (error: Error) => current && setState(last => ({ ...last, error })),
    )
    return () => void (current = false)
  }, [api, endpoint, json, signal, edited])
  return state
}

/** Runs a change, keeps its error for display and reloads what is on screen. `run` resolves to whether it worked. */
export function useAction() {
  const [error, setError] = useState<Error>()
  const [busy, setBusy] = useState(false)
  const latest = useRef(0)
  const run = useCallback(async (action: () => Promise<unknown>) => {
    const mine = ++latest.current
    setBusy(true)
    const failure = await action().then(() => undefined, (cause: Error) => cause)
    if (mine === latest.current) {
      setError(failure)
      setBusy(false)
    }
    refresh()
    return failure === undefined
  }, [])
  return { run, error, busy, clear: () => setError(undefined) }
}
