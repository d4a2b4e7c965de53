/** The state that the Settings page's fields share. */
import { createContext, useContext, useState } from 'react'
import { useAction, usePlugin } from '../context.ts'
import type { Change, Overview, SettingKey } from '../../types.js'

export const OverviewContext = createContext<Overview | null>(null)

export function useOverview(): Overview {
  const overview = useContext(OverviewContext)
  if (overview === null) throw new Error('dsh-auto-approval: a field was rendered outside the Settings page')
  return overview
}

export function useSetting(key: SettingKey) {
  const { api } = usePlugin()
  const { run, ...action } = useAction()
  const field = useOverview().fields[key]
  if (field === undefined) throw new Error(`dsh-auto-approval: the host sent no field ${key}`)
  return { ...field, ...action, change: (change: Change) => run(() => api('edit', { key, change })) }
}

export type Setting = ReturnType<typeof useSetting>

const drafts = new Map<string, string>()

/** Text that is typed and not yet saved. It outlives the dialog, which a stray Escape closes. */
export function useDraft(name: string): [string | undefined, (text: string | undefined) => void] {
  const [draft, setDraft] = useState(drafts.get(name))
  return [draft, text => {
    if (text === undefined) drafts.delete(name)
    else drafts.set(name, text)
    setDraft(text)
  }]
}

/** Whether `text` is still the draft, so that saving it may clear the field. */
export const isDraft = (name: string, text: string): boolean => drafts.get(name) === text
