/** The session's grants, as chips that revoke. */
import { useAction, useActivity, usePlugin, useQuery } from '../context.ts'
import type { SessionProps } from '../host.ts'
import { Icon } from '../ui/Icon.tsx'
import { Code, visible } from '../ui/Literal.tsx'
import { Failure, RemoveButton } from '../ui/parts.tsx'

export function Grants({ session, signal }: { session: string; signal?: unknown }) {
  const { t, api } = usePlugin()
  const { data: grants } = useQuery('grants', { session }, signal)
  const { run, error } = useAction()
  if (!grants?.length) return null
  return (
    <div className="aa-grants" role="group" aria-label={t('grants.title')}>
      <span className="aa-muted">{t('grants.title')}</span>
      {grants.map(({ id, kind, label, mode }) => {
        const name = kind === 'mode' ? t(mode === 'workspace-write' ? 'grants.workspaceWrite' : 'grants.fullAccess') : visible(label)
        return (
          <span key={id} className={kind === 'mode' ? 'aa-chip aa-warn' : 'aa-chip'} title={name}>
            {kind === 'folder' && <Icon name="folder" />}
            <span className="aa-clip">{kind === 'mode' ? name : <Code text={label} />}</span>
            <RemoveButton label={t('grants.revoke', { name })} onClick={() => run(() => api('revoke', { session, id }))} />
          </span>
        )
      })}
      <Failure error={error} />
    </div>
  )
}

/** Above the message box, so that a grant is in sight for as long as it holds. */
export function GrantDock(props: SessionProps) {
  const activity = useActivity(props)
  return (
    <div className="aa aa-dock">
      {props.sessionId && <Grants key={props.sessionId} session={props.sessionId} signal={activity} />}
    </div>
  )
}
