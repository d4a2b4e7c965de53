/** A setting that is a list: its entries as they were typed, faulty ones too, and a line to add one. */
import { Button, Input } from '@deepseek-ai/dsh-client-ui-primitives'
import { useState, type FormEvent, type ReactNode } from 'react'
import { usePlugin } from '../context.ts'
import type { SettingEntry, SettingKey } from '../../types.js'
import { Code, visible } from '../ui/Literal.tsx'
import { Badge, RemoveButton } from '../ui/parts.tsx'
import { FaultLine, Field, Select } from './fields.tsx'
import { isDraft, useDraft, useSetting, type Setting } from './state.ts'

/** For entries that pair a text with a choice, as `{prefix, tool}` does. */
interface Tagging {
  label: string
  options: Record<string, string>
  initial: string
  entry(text: string, tag: string): unknown
}

interface ListProps {
  name: SettingKey
  placeholder: string
  tagging?: Tagging
  /** In place of the entries while there are none. */
  empty?: ReactNode
  describe?(entry: SettingEntry): ReactNode
  /** Beside the Add button, and under it. */
  extras?(setting: Setting, draft: string): { button: ReactNode; panel: ReactNode }
}

export function ListField({ name, placeholder, tagging, empty, describe, extras }: ListProps) {
  const { t } = usePlugin()
  const setting = useSetting(name)
  const [draft = '', setDraft] = useDraft(name)
  const [tag, setTag] = useState(tagging?.initial ?? '')
  const { button, panel } = extras?.(setting, draft) ?? {}

  async function add(event: FormEvent): Promise<void> {
    event.preventDefault()
    if (draft.trim() === '' || setting.busy) return
    const added = await setting.change({ kind: 'add', value: tagging ? tagging.entry(draft, tag) : draft })
    if (added && isDraft(name, draft)) setDraft(undefined)
  }

  return (
    <Field name={name} setting={setting}>
      {labelled => (
        <>
          {setting.entries.length === 0 ? empty : (
            <ul className="aa-list">
              {setting.entries.map((entry, index) => (
                <li key={index}>
                  <div className="aa-grow">
                    <Code text={entry.text} />
                    {describe?.(entry)}
                    {entry.fault && <FaultLine fault={entry.fault} />}
                  </div>
                  {entry.tag !== null && <Badge tone="plain">{tagging?.options[entry.tag] ?? visible(entry.tag)}</Badge>}
                  <RemoveButton label={t('remove', { name: visible(entry.text) })} onClick={() => setting.change({ kind: 'remove', value: entry.typed })} />
                </li>
              ))}
            </ul>
          )}
          <form className="aa-add" onSubmit={add}>
            <Input
              className="aa-grow aa-mono"
              value={draft}
              placeholder={placeholder}
              spellCheck={false}
              aria-invalid={setting.error !== undefined}
              onChange={event => {
                setDraft(event.target.value)
                setting.clear()
              }}
              {...labelled}
            />
            {tagging && <Select label={tagging.label} value={tag} options={tagging.options} onChange={setTag} />}
            <Button type="submit" variant="outline" aria-describedby={labelled['aria-labelledby']}>{t('add')}</Button>
            {button}
          </form>
          {panel}
        </>
      )}
    </Field>
  )
}
