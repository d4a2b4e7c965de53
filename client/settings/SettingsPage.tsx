/** Settings → Auto Approval: health first, then the settings in tabs. */
import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useId, type ReactNode } from 'react'
import { refresh, usePlugin, useQuery } from '../context.ts'
import { rove } from '../ui/keys.ts'
import { Failure } from '../ui/parts.tsx'
import { Recent, TryCommand } from './Activity.tsx'
import { Areas } from './Areas.tsx'
import { Field, Options, Switch, SwitchField, TextField } from './fields.tsx'
import { Health } from './Health.tsx'
import { ListField } from './ListField.tsx'
import { Remembered } from './Lists.tsx'
import { OverviewContext, useDraft, useOverview, useSetting } from './state.ts'

const PANELS = { general: General, rules: Rules, reviewer: Reviewer, activity: Activity, advanced: Advanced }
type Tab = keyof typeof PANELS

export function SettingsPage() {
  const { t } = usePlugin()
  const { data, error } = useQuery('overview', {})
  return (
    <div className="aa aa-settings">
      <h2>{t('title')}</h2>
      <p className="aa-muted">{t('intro')}</p>
      {error && (
        <div className="aa-health">
          <Failure error={error} />
          <p><Button variant="outline" size="sm" onClick={refresh}>{t('retry')}</Button></p>
        </div>
      )}
      {!data && !error && <p className="aa-empty">{t('loading')}</p>}
      {data && (
        <OverviewContext.Provider value={data}>
          <Health />
          <Tabs />
        </OverviewContext.Provider>
      )}
    </div>
  )
}

function Tabs() {
  const { t } = usePlugin()
  const id = useId()
  const [chosen = 'general', choose] = useDraft('tab')
  const Panel = PANELS[chosen as Tab]
  return (
    <>
      <div role="tablist" className="aa-tabs" aria-label={t('title')} onKeyDown={event => rove(event, 'tab', 'ArrowLeft', 'ArrowRight')?.click()}>
        {(Object.keys(PANELS) as Tab[]).map(tab => (
          <button key={tab} id={id + tab} type="button" role="tab" aria-selected={tab === chosen} aria-controls={id} tabIndex={tab === chosen ? 0 : -1} onClick={() => choose(tab)}>
            {t(`tab.${tab}`)}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={id + chosen}><Panel /></div>
    </>
  )
}

function General(): ReactNode {
  const { t } = usePlugin()
  const mode = useSetting('mode')
  const on = mode.value !== 'off'
  const scopes = (['gated', 'global'] as const).map(value => ({ value, title: `mode.${value}`, help: `mode.${value}.help` }) as const)
  return (
    <>
      <Field name="mode" setting={mode} control={labelled => <Switch on={on} onChange={() => mode.change({ kind: 'set', value: on ? 'off' : 'gated' })} {...labelled} />}>
        {() => on && <Options setting={mode} options={scopes} aria-label={t('mode.scope')} />}
      </Field>
      <Areas />
    </>
  )
}

function Rules(): ReactNode {
  const { t } = usePlugin()
  const { shell } = useOverview()
  const shells = { label: t('prefix.shell'), options: { shell: 'Shell', pwsh: 'PowerShell' }, initial: shell, entry: (prefix: string, tool: string) => ({ tool, prefix }) }
  return (
    <>
      <ListField name="commandPrefixes" placeholder="docker compose up" tagging={shells} />
      <ListField name="harmlessPatterns" placeholder="^make (test|lint)$" />
      <ListField name="dangerousPatterns" placeholder="\bterraform\s+apply\b" />
      <Remembered list="allow" />
      <Remembered list="deny" />
      <SwitchField name="denyList.enforce" />
      <TextField name="learnAfter" kind="number" />
    </>
  )
}

function Reviewer(): ReactNode {
  const { t } = usePlugin()
  const mode = useSetting('reviewer.mode')
  const modes = (['off', 'narrow', 'grant', 'manage'] as const).map(value => ({ value, title: `reviewer.${value}`, help: `reviewer.${value}.help` }) as const)
  const options = { allow: t('toolRule.allow'), review: t('toolRule.review'), deny: t('toolRule.deny') }
  const actions = { label: t('toolRule.action'), options, initial: 'review', entry: (match: string, action: string) => ({ match, action }) }
  return (
    <>
      <Field name="reviewer.mode" setting={mode}>{labelled => <Options setting={mode} options={modes} {...labelled} />}</Field>
      {mode.value !== 'off' && (
        <>
          <TextField name="reviewer.provider" kind="line" placeholder={t('reviewer.sessions')} />
          <TextField name="reviewer.model" kind="line" placeholder={t('reviewer.sessions')} />
          <TextField name="reviewer.instructions" kind="lines" />
          <TextField name="reviewer.timeoutMs" kind="number" />
          <TextField name="reviewer.limits.trustedTranscriptChars" kind="number" />
          <TextField name="reviewer.limits.untrustedToolDataChars" kind="number" />
          <TextField name="reviewer.limits.reviewerOutputChars" kind="number" />
        </>
      )}
      <ListField name="toolRules" placeholder="mcp__github__*" tagging={actions} />
    </>
  )
}

function Activity(): ReactNode {
  return (
    <>
      <TryCommand />
      <Recent />
    </>
  )
}

function Advanced(): ReactNode {
  return (
    <>
      <SwitchField name="fence" />
      <SwitchField name="firstTry" />
      <TextField name="maxCommandChars" kind="number" />
      <SwitchField name="logDecisions" />
      <ListField name="trustedHosts" placeholder="dsh.example.com:3080" />
    </>
  )
}
