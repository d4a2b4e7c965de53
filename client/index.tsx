/** The browser half: puts the Settings page, the approval card and the timeline into DSH's slots. */
import type { ComponentType } from 'react'
import { createApi } from './api.ts'
import { ApprovalCard } from './card/ApprovalCard.tsx'
import { GrantDock } from './card/Grants.tsx'
import { selectApproval, type Pending } from './card/pending.ts'
import { PluginContext, refresh } from './context.ts'
import type { ClientContext, SlotOptions, Translate } from './host.ts'
import { en } from './locales/en.ts'
import { zh } from './locales/zh.ts'
import { SettingsPage } from './settings/SettingsPage.tsx'
import base from './styles/base.css'
import card from './styles/card.css'
import settings from './styles/settings.css'
import timeline from './styles/timeline.css'
import { Counter } from './timeline/Counter.tsx'
import { Timeline } from './timeline/Timeline.tsx'

const ID = 'auto-approval'

/** A service that the host lacks would take the whole app down, so only those that every host has. */
export const inject = ['slots', 'locale', 'connection']

export function apply(ctx: ClientContext): void {
  const api = createApi(ctx.connection.rpc)
  ctx.effect(() => ctx.locale.register(ID, { en, zh }))
  ctx.effect(() => {
    const style = document.createElement('style')
    style.textContent = base + card + settings + timeline
    document.head.append(style)
    return () => style.remove()
  })
  ctx.effect(() => {
    // Another tab, or an edit of the settings file, sends no signal.
    window.addEventListener('focus', refresh)
    return () => window.removeEventListener('focus', refresh)
  })

  /** Gives a function that registers the entry anew. */
  function fill<Props extends object>(options: Omit<SlotOptions, 'locale'>, Component: ComponentType<Props>): () => void {
    const Slot = (props: Props & { t: Translate }) => (
      <PluginContext.Provider value={{ api, t: props.t }}>
        <Component {...props} />
      </PluginContext.Provider>
    )
    const register = () => ctx.slots.inject(options.name, () => ctx.slots.register({ ...options, locale: ID }, Slot))
    let unregister = register()
    return () => {
      unregister()
      unregister = register()
    }
  }

  const t = ctx.locale.bind(ID)
  fill({ name: 'settings.section', id: ID, order: 12, label: () => t('title') }, SettingsPage)
  const Card = ({ matched }: { matched: Pending }) => <ApprovalCard matched={matched} reselect={reselect} />
  const reselect: () => void = fill({ name: 'conversation.composer', priority: 0, select: selectApproval }, Card)
  fill({ name: 'conversation.input.dock', id: ID, order: 20 }, GrantDock)
  fill({ name: 'conversation.view', id: ID, order: 20, label: () => t('timeline.tab') }, Timeline)
  fill({ name: 'conversation.session.header.utilities', id: ID, order: 0 }, Counter)
}
