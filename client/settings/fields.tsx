/** The rows of the Settings page. Each saves at once, and the core's objection appears under it. */
import { Input } from '@deepseek-ai/dsh-client-ui-primitives'
import { useId, useState, type ReactNode } from 'react'
import { usePlugin } from '../context.ts'
import type { Key } from '../locales/en.ts'
import type { SettingKey, Text } from '../../types.js'
import { Icon } from '../ui/Icon.tsx'
import { Literal } from '../ui/Literal.tsx'
import { Badge, Failure } from '../ui/parts.tsx'
import { isDraft, useDraft, useSetting, type Setting } from './state.ts'

/** Attributes that tie a control to its row's title, help and error. */
export interface Labelled {
  id: string
  'aria-labelledby': string
  'aria-describedby': string
}

interface FieldProps {
  name: SettingKey
  setting: Setting
  /** Beside the title. */
  control?(labelled: Labelled): ReactNode
  /** Under the title. */
  children?(labelled: Labelled): ReactNode
  onReset?(): void
}

export function Field({ name, setting, control, children, onReset }: FieldProps) {
  const { t } = usePlugin()
  const id = useId()
  const labelled = { id, 'aria-labelledby': `${id}title`, 'aria-describedby': `${id}help ${id}error` }
  const [asking, setAsking] = useState(false)
  const { length } = setting.entries
  const reset = () => {
    // Emptying a list loses what was typed into it, so it takes a second click.
    if (length > 0 && !asking) return setAsking(true)
    setAsking(false)
    onReset?.()
    void setting.change({ kind: 'reset' })
  }
  return (
    <div className="aa-field" data-setting={name}>
      <div className="aa-field-head">
        <div className="aa-grow">
          <div className="aa-field-title">
            <h3 id={`${id}title`}><label htmlFor={id}>{t(`set.${name}`)}</label></h3>
            {setting.changed && <Badge tone="info">{t('changed')}</Badge>}
            {setting.changed && (
              <button type="button" className="aa-link" aria-describedby={`${id}title`} onClick={reset} onBlur={() => setAsking(false)}>
                {asking ? t('resetList', { count: length }) : t('reset')}
              </button>
            )}
          </div>
          <p id={`${id}help`} className="aa-muted">{t(`help.${name}`)}</p>
        </div>
        {control?.(labelled)}
      </div>
      {children?.(labelled)}
      {setting.faults.map((fault, index) => <FaultLine key={index} fault={fault} />)}
      <Failure id={`${id}error`} error={setting.error} />
    </div>
  )
}

export function FaultLine({ fault }: { fault: Text }) {
  return <p className="aa-error"><Literal text={usePlugin().say(fault)} /></p>
}

export function Switch({ on, onChange, ...labelled }: Labelled & { on: boolean; onChange(on: boolean): void }) {
  return <button type="button" role="switch" className="aa-switch" aria-checked={on} onClick={() => onChange(!on)} {...labelled} />
}

export function SwitchField({ name }: { name: SettingKey }) {
  const setting = useSetting(name)
  const control = (labelled: Labelled) => <Switch on={setting.value === true} onChange={value => setting.change({ kind: 'set', value })} {...labelled} />
  return <Field name={name} setting={setting} control={control} />
}

/** Saved on Enter and on leaving the field. Text that was refused stays, to be corrected. */
export function TextField({ name, kind, placeholder }: { name: SettingKey; kind: 'number' | 'line' | 'lines'; placeholder?: string }) {
  const setting = useSetting(name)
  const [draft, setDraft] = useDraft(name)
  const saved = String(setting.value ?? '')
  const [shown, setShown] = useState<{ over: string; text: string }>()

  async function save(): Promise<void> {
    if (draft === undefined || setting.busy) return
    if (draft === saved && setting.faults.length === 0) setting.clear()
    else if (!(await setting.change({ kind: 'set', value: draft }))) return
    if (!isDraft(name, draft)) return
    // Until the page has loaded again, the old value would flash back.
    setShown({ over: saved, text: draft })
    setDraft(undefined)
  }
  if (shown && shown.over !== saved) setShown(undefined)

  const input = { value: draft ?? shown?.text ?? saved, placeholder, spellCheck: false, 'aria-invalid': setting.error !== undefined, onBlur: save }
  const line = (labelled: Labelled) => (
    <Input
      className={kind === 'number' ? 'aa-number' : 'aa-line'}
      inputMode={kind === 'number' ? 'numeric' : 'text'}
      onChange={event => setDraft(event.target.value)}
      onKeyDown={event => event.key === 'Enter' && !event.nativeEvent.isComposing && save()}
      {...input}
      {...labelled}
    />
  )
  const lines = (labelled: Labelled) => <textarea className="aa-textarea" rows={3} onChange={event => setDraft(event.target.value)} {...input} {...labelled} />
  return <Field name={name} setting={setting} onReset={() => setDraft(undefined)} {...(kind === 'lines' ? { children: lines } : { control: line })} />
}

interface Option {
  value: string
  title: Key
  help: Key
}

export function Options({ setting, options, ...labelled }: { setting: Setting; options: Option[]; 'aria-label'?: string } & Partial<Labelled>) {
  const { t } = usePlugin()
  const group = useId()
  return (
    <div role="radiogroup" className="aa-options" {...labelled}>
      {options.map(({ value, title, help }) => (
        <label key={value} className="aa-option">
          <input type="radio" name={group} checked={setting.value === value} onChange={() => setting.change({ kind: 'set', value })} />
          <span>
            {t(title)}
            <span className="aa-muted">{t(help)}</span>
          </span>
        </label>
      ))}
    </div>
  )
}

export function Select({ label, value, options, onChange }: { label: string; value: string; options: Record<string, string>; onChange(value: string): void }) {
  return (
    <span className="aa-select">
      <select aria-label={label} value={value} onChange={event => onChange(event.target.value)}>
        {Object.entries(options).map(([option, text]) => <option key={option} value={option}>{text}</option>)}
      </select>
      <Icon name="chevron" />
    </span>
  )
}
