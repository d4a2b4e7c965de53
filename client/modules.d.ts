declare module '*.css' {
  const text: string
  export default text
}

/** The primitives that every supported host exports with these props. */
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ButtonHTMLAttributes, InputHTMLAttributes, ReactElement, ReactNode } from 'react'

  export function Button(props: ButtonHTMLAttributes<HTMLButtonElement> & { variant?: 'primary' | 'ghost' | 'outline'; size?: 'md' | 'sm' }): ReactElement
  export function Input(props: InputHTMLAttributes<HTMLInputElement>): ReactElement

  export type MenuEntry =
    | { id: string; label: ReactNode; danger?: boolean }
    | { id: string; type: 'separator' }
    | { id: string; type: 'label'; text: string }

  export function Menu(props: {
    open: boolean
    anchor: ReactNode
    items: readonly MenuEntry[]
    onSelect(id: string): void
    onClose(): void
    align?: 'start' | 'end'
    side?: 'bottom' | 'top'
    dense?: boolean
  }): ReactElement
}
