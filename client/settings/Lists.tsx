/** The allow or the deny list. Entries come from the card, the timeline and learning; here they are found and removed. */
import { Input } from '@deepseek-ai/dsh-client-ui-primitives'
import { useState } from 'react'
import { useAction, usePlugin, useQuery } from '../context.ts'
import type { List } from '../../types.js'
import { Code, Literal, visible } from '../ui/Literal.tsx'
import { Badge, Failure, RemoveButton } from '../ui/parts.tsx'

const SEARCH_FROM = 8

export function Remembered({ list }: { list: List }) {
  const { t, api } = usePlugin()
  const [search, setSearch] = useState('')
  const { data, error } = useQuery('list', { list, search })
  const removal = useAction()
  return (
    <div className="aa-field" role="group" aria-label={t(`list.${list}`)}>
      <div className="aa-field-head">
        <div className="aa-grow">
          <h3>{t(`list.${list}`)}</h3>
          <p className="aa-muted">{t(`list.${list}.help`)}</p>
        </div>
        {(search !== '' || (data?.matches ?? 0) >= SEARCH_FROM) && (
          <Input className="aa-line" value={search} placeholder={t('list.search')} aria-label={t('list.search')} onChange={event => setSearch(event.target.value)} />
        )}
      </div>
      {data && (
        <ul className="aa-list">
          {data.entries.map(({ id, summary, project, source }) => (
            <li key={id}>
              <div className="aa-grow">
                <Code text={summary} />
                <p className="aa-muted">{project === null ? t('list.everywhere') : <Literal text={t('list.project', { project })} />}</p>
              </div>
              {source === 'learned' && <Badge tone="plain">{t('list.learned')}</Badge>}
              <RemoveButton label={t('remove', { name: visible(summary) })} onClick={() => removal.run(() => api('forget', { id }))} />
            </li>
          ))}
          {data.matches === 0 && <li className="aa-muted">{t(search === '' ? 'list.empty' : 'list.noMatch')}</li>}
          {data.matches > data.entries.length && <li className="aa-muted">{t('list.more', { count: data.matches - data.entries.length })}</li>}
        </ul>
      )}
      <Failure error={error ?? removal.error} />
    </div>
  )
}
