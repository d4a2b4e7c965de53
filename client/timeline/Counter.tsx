/** In the session's header: how many calls were approved without a question. It leads to the timeline. */
import { useActivity, usePlugin, useQuery } from '../context.ts'
import type { SessionProps } from '../host.ts'
import { Icon } from '../ui/Icon.tsx'

export function Counter(props: SessionProps) {
  const { t } = usePlugin()
  const { data } = useQuery('counts', { session: props.sessionId }, useActivity(props))
  if (!data) return null
  const { automatic, fenced, rule, reviewer, person, rejected } = data.counts
  const approved = automatic + fenced + rule + reviewer
  if (approved + person + rejected === 0) return null
  // The host gives plugins no call that changes the tab.
  const openTimeline = () => [...document.querySelectorAll<HTMLElement>('[role=tab]')].find(tab => tab.textContent === t('timeline.tab'))?.click()
  return (
    <button type="button" className="aa aa-pill aa-counter" title={t('counter.title', { approved, person, rejected })} onClick={openTimeline}>
      <Icon name="shield" />
      {t('counter', { approved: approved.toLocaleString() })}
    </button>
  )
}
