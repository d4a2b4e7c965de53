/** The host's DiffBlock would leave hidden characters hidden, so the lines are drawn here. */
import { structuredPatch } from 'diff'
import { useMemo } from 'react'
import { usePlugin } from '../context.ts'
import type { Prompt } from '../../types.js'
import { Literal } from '../ui/Literal.tsx'

const LINE_CLASS: Record<string, string> = { '+': 'aa-added', '-': 'aa-removed', '⋯': 'aa-muted' }
const MAX_EDITS = 1000

/** Lines that start with `+`, `-` or a space, and `⋯` between hunks. Texts too unlike to compare are shown whole. */
function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: MAX_EDITS })
  const whole = (sign: string, text: string) => (text === '' ? [] : text.split('\n').map(line => sign + line))
  if (!patch) return [...whole('-', before), ...whole('+', after)]
  return patch.hunks.flatMap((hunk, index) => [...(index > 0 ? ['⋯'] : []), ...hunk.lines.filter(line => !line.startsWith('\\'))])
}

export function DiffView({ diff }: { diff: NonNullable<Prompt['diff']> }) {
  const { t } = usePlugin()
  const lines = useMemo(() => diffLines(diff.before ?? '', diff.after), [diff.before, diff.after])
  return (
    <div className="aa-code aa-diff">
      {diff.truncated && <p className="aa-diff-note">{t('diff.truncated')}</p>}
      {diff.replaceAll && <p className="aa-diff-note">{t('diff.everywhere')}</p>}
      {lines.length === 0 && !diff.truncated && <p className="aa-diff-note">{t(diff.after === '' ? 'diff.empty' : 'diff.same')}</p>}
      {lines.map((line, index) => (
        <div key={index} className={LINE_CLASS[line.charAt(0)]}>
          <span className="aa-sign">{line.charAt(0)}</span>
          <span>
            <Literal text={line.slice(1).replace(/\r$/, '')} lines />
            {line.endsWith('\r') && <span className="aa-line-end">CR</span>}
          </span>
        </div>
      ))}
    </div>
  )
}
