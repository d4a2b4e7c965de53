/** Trusted areas: each with its real path and state, a folder browser, and the tool caches to tick. */
import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useEffect, useRef, useState } from 'react'
import { usePlugin, useQuery } from '../context.ts'
import type { AreaStanding, AreaView } from '../../types.js'
import { Icon } from '../ui/Icon.tsx'
import { Code, Literal } from '../ui/Literal.tsx'
import { Badge, Failure, Notice, type Tone } from '../ui/parts.tsx'
import { ListField } from './ListField.tsx'
import { useOverview, useSetting } from './state.ts'

const TONES: Record<AreaStanding, Tone> = { fenceable: 'good', 'plain-only': 'warn', missing: 'warn', ignored: 'bad' }

export function Areas() {
  const { t } = usePlugin()
  const [browsing, setBrowsing] = useState(false)
  const opener = useRef<HTMLSpanElement>(null)
  const close = () => {
    setBrowsing(false)
    opener.current?.querySelector('button')?.focus()
  }
  return (
    <>
      <ListField
        name="trustedAreas"
        placeholder="~/projects"
        empty={<Notice tone="info">{t('areas.empty')}</Notice>}
        describe={entry => entry.area && <AreaLine area={entry.area} typed={entry.text} />}
        extras={(setting, draft) => ({
          button: <span ref={opener}><Button variant="outline" aria-expanded={browsing} onClick={() => setBrowsing(!browsing)}>{t('areas.browse')}</Button></span>,
          panel: browsing && <Browser start={draft} onClose={close} onPick={async value => (await setting.change({ kind: 'add', value })) && close()} />,
        })}
      />
      <Caches />
    </>
  )
}

function AreaLine({ area, typed }: { area: AreaView; typed?: string }) {
  const { t, say } = usePlugin()
  return (
    <p className="aa-area aa-muted">
      <Badge tone={TONES[area.standing]}>{t(`area.${area.standing}`)}</Badge>
      {typed !== undefined && area.real !== null && area.real !== typed && <Code text={area.real} />}
      {area.why && <span><Literal text={say(area.why)} /></span>}
    </p>
  )
}

/** DSH's own picker is a native dialog on some hosts and absent on others, so the plugin lists folders itself. */
function Browser({ start, onPick, onClose }: { start: string; onPick(path: string): void; onClose(): void }) {
  const { t } = usePlugin()
  const [path, setPath] = useState(start)
  const [dotted, setDotted] = useState(false)
  const { data, error } = useQuery('folders', { path })
  const list = useRef<HTMLUListElement>(null)
  // The button that was pressed is gone with its folder.
  useEffect(() => {
    list.current?.focus({ preventScroll: true })
    list.current?.parentElement?.scrollIntoView({ block: 'nearest' })
    list.current?.scrollTo(0, 0)
  }, [data?.path])
  if (!data) return <Failure error={error} />
  const folders = data.folders.filter(({ name }) => dotted || !name.startsWith('.'))
  return (
    <div className="aa-browser" role="group" aria-label={t('browser.title')}>
      <div className="aa-browser-bar">
        <button type="button" className="aa-icon-button" aria-label={t('browser.up')} title={t('browser.up')} disabled={data.parent === null} onClick={() => setPath(data.parent ?? path)}>
          <Icon name="up" />
        </button>
        <span className="aa-grow"><Code text={data.path} /></span>
        <label className="aa-check aa-muted">
          <input type="checkbox" checked={dotted} onChange={event => setDotted(event.target.checked)} />
          {t('browser.hidden')}
        </label>
      </div>
      <ul ref={list} tabIndex={-1}>
        {folders.map(folder => (
          <li key={folder.path}>
            <button type="button" onClick={() => setPath(folder.path)}><Icon name="folder" /><span className="aa-clip"><Literal text={folder.name} /></span></button>
          </li>
        ))}
        {folders.length === 0 && <li className="aa-empty">{t(data.crowded ? 'browser.crowded' : 'browser.empty')}</li>}
      </ul>
      <div className="aa-browser-bar">
        <div className="aa-grow">{data.area.why && <AreaLine area={data.area} />}<Failure error={error} /></div>
        <Button size="sm" onClick={onClose}>{t('cancel')}</Button>
        <Button size="sm" variant="primary" onClick={() => onPick(data.label)}>{t('browser.pick')}</Button>
      </div>
    </div>
  )
}

function Caches() {
  const { t } = usePlugin()
  const { caches } = useOverview()
  const { change, error } = useSetting('trustedAreas')
  if (caches.length === 0) return null
  return (
    <div className="aa-field" role="group" aria-label={t('caches.title')}>
      <div>
        <h3>{t('caches.title')}</h3>
        <p className="aa-muted">{t('caches.help')}</p>
      </div>
      <div className="aa-caches">
        {caches.map(({ tool, label, entry }) => (
          <label key={label} className="aa-check">
            <input type="checkbox" checked={entry !== null} onChange={() => change(entry === null ? { kind: 'add', value: label } : { kind: 'remove', value: entry })} />
            <span>{tool}</span>
            <span className="aa-muted"><Code text={label} /></span>
          </label>
        ))}
      </div>
      <Failure error={error} />
    </div>
  )
}
