// Timing, and printing what was timed. Times are in milliseconds.

export const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)]
export const median = numbers => quantile(numbers, 0.5)
export const times = (count, make) => Array.from({ length: count }, (_, number) => make(number))

const SAMPLING_MS = 250
const FEWEST_SAMPLES = 5
const MOST_SAMPLES = 2000

/** The median of what `sample` gives, after one sample to warm up. */
export async function medianOf(sample) {
  await sample()
  const samples = []
  for (const end = performance.now() + SAMPLING_MS; samples.length < FEWEST_SAMPLES || (performance.now() < end && samples.length < MOST_SAMPLES);) {
    samples.push(await sample())
  }
  return median(samples)
}

export const medianTime = action => medianOf(async () => {
  const start = performance.now()
  await action()
  return performance.now() - start
})

export const duration = ms => Math.abs(ms) < 0.9995 ? `${Number((ms * 1000).toPrecision(3))} µs` : `${Number(ms.toPrecision(3))} ms`
export const megabytes = bytes => `${(bytes / (1 << 20)).toFixed(1)} MB`
export const count = number => number.toLocaleString('en')

export function printTable(caption, head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map(cells => `| ${cells.join(' | ')} |`)
  console.log(`${caption}\n\n${lines.join('\n')}\n`)
}
