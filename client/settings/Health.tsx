/** Whether the plugin is approving anything, and if not, why. */
import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useAction, usePlugin } from '../context.ts'
import { CommandBlock, Literal } from '../ui/Literal.tsx'
import { Failure, Notice } from '../ui/parts.tsx'
import { useOverview } from './state.ts'

const PRESET_ROW = 'auto-approval: { sandbox: workspace-write, approval: ask, name: Auto Approval }'

export function Health() {
  const { t, say } = usePlugin()
  const { status, host } = useOverview()
  const tone = { gated: 'good', global: 'good', off: 'plain', stopped: 'bad', unreachable: 'warn' }[status.state]
  return (
    <div className="aa-health">
      <div className={`aa-status aa-${tone}`} role="status">
        <span className="aa-dot" />
        <div>
          <strong>{t(`state.${status.state}`)}</strong>
          <p className="aa-muted">{t(`state.${status.state}.help`)}</p>
          {status.fence !== null && <p className="aa-muted">{t('health.fence', { runner: status.fence })}</p>}
        </div>
      </div>
      {status.problems.map(({ text, stops }, index) => (
        <Notice key={index} tone={stops ? 'bad' : 'warn'}><p><Literal text={say(text)} /></p></Notice>
      ))}
      {status.noFenceBecause !== null && (
        <Notice tone="warn">
          <p>{t('health.noFence')}</p>
          <p className="aa-muted"><Literal text={say(status.noFenceBecause)} /></p>
        </Notice>
      )}
      {!host.hasPreset && <MissingPreset canRepair={host.canRepairPreset} />}
      {!host.hasLogin && <Notice tone="warn">{t('health.noLogin')}</Notice>}
    </div>
  )
}

function MissingPreset({ canRepair }: { canRepair: boolean }) {
  const { t, api } = usePlugin()
  const { run, error, busy } = useAction()
  return (
    <Notice tone="warn">
      <p>{t('preset.missing')}</p>
      {canRepair && <Button variant="outline" size="sm" disabled={busy} onClick={() => run(() => api('repairPreset', {}))}>{t('preset.repair')}</Button>}
      <Failure error={error} />
      {(!canRepair || error) && (
        <>
          <p>{t('preset.byHand')}</p>
          <CommandBlock segments={[{ text: PRESET_ROW, marked: false }]} />
        </>
      )}
    </Notice>
  )
}
