/** The few shapes of DSH's browser half that the client uses. Newer hosts publish no typings. */
import type { ComponentType } from 'react'

export type Translate = (key: string, params?: Record<string, unknown>) => string

export interface Rpc {
  call(channel: string, endpoint: string, payload: unknown): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
}

export interface SlotOptions {
  name: string
  locale: string
  id?: string
  order?: number
  priority?: number
  label?: () => string
  select?: (props: never) => unknown
}

export interface ClientContext {
  effect(setUp: () => () => void): void
  connection: { rpc: Rpc }
  locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void
    bind(namespace: string): Translate
  }
  slots: {
    inject(name: string, register: () => () => void): () => void
    register<Props>(options: SlotOptions, component: ComponentType<Props>): () => void
  }
}

/** What the host gives a component in one of a session's slots. */
export interface SessionProps {
  sessionId: string
  useProjection(key: string): unknown
}
