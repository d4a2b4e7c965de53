/** Shows text that somebody else wrote, so that what is read is what is there. */
import type { ReactNode } from 'react'
import type { Segment } from '../../types.js'

/** Control, formatting and direction characters, invisible ones, and spaces that only look like the plain one. */
const HIDDEN = /((?! )[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u

function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
}

/** For attributes, which cannot hold markup. */
export function visible(text: string): string {
  return text.split(HIDDEN).map((part, index) => (index % 2 ? `‹${codePoint(part)}›` : part)).join('')
}

/** With `lines`, line breaks and tabs are laid out; without, they are shown like any other hidden character. */
export function Literal({ text, lines = false }: { text: string; lines?: boolean }): ReactNode {
  return text.split(HIDDEN).map((part, index) => {
    if (index % 2 === 0 || (lines && (part === '\n' || part === '\t'))) return part
    return <span key={index} className="aa-hidden">{part === '\n' ? '↵' : codePoint(part)}</span>
  })
}

export function Code({ text }: { text: string }) {
  return <code className="aa-code"><Literal text={text} /></code>
}

export function CommandBlock({ segments }: { segments: Segment[] }) {
  return (
    <pre className="aa-code aa-block">
      {segments.map(({ text, marked }, index) => {
        const Tag = marked ? 'mark' : 'span'
        return <Tag key={index}><Literal text={text} lines /></Tag>
      })}
    </pre>
  )
}
