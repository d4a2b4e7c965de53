import type { Context } from './dsh.ts'

type Method = (...args: never[]) => unknown

/** Each read of a service gives a new proxy. The instance behind it is what every consumer shares. */
export const instanceOf = <Service extends object>(service: Service): Service => Reflect.get<object, symbol>(service, Symbol.for('cordis.original')) ?? service

/**
 * Wraps a method of a host service for as long as `scope` lives. Afterwards the wrapper passes calls through, and is
 * removed only if it is the outermost, so that another plugin's wrapper is never lost.
 */
export function decorate<Name extends string, Service extends Record<Name, Method>>(
  scope: Context,
  service: Service,
  name: Name,
  around: (inner: Service[Name], ...args: Parameters<Service[Name]>) => ReturnType<Service[Name]>,
): void {
  const instance: Record<Name, Method> = instanceOf(service)
  const own = Object.hasOwn(instance, name) ? instance[name] : undefined
  let live = true

  function wrapper(this: unknown, ...args: Parameters<Service[Name]>): unknown {
    const inner = (own ?? Object.getPrototypeOf(instance)[name]).bind(this)
    return live ? around(inner, ...args) : inner(...args)
  }

  scope.effect(() => {
    instance[name] = wrapper
    return () => {
      live = false
      if (instance[name] !== wrapper) return
      if (own) instance[name] = own
      else Reflect.deleteProperty(instance, name)
    }
  })
}
