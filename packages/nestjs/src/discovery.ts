import type { InjectionToken } from '@nestjs/common';
import { ModuleRef, type ModulesContainer } from '@nestjs/core';
import type { InstanceWrapper } from '@nestjs/core/injector/instance-wrapper.js';
import type { Module } from '@nestjs/core/injector/module.js';
import { callOf, type JobRunner } from '#engine';
import { SchedulerError } from '#values';
import { resolveForRun } from './job-factory.js';
import { type ScheduledOptions, schedulesOf } from './scheduled.js';

export interface ScheduledMethod {
  /** `Class.method`. */
  label: string;
  /** The provider, for messages. */
  place: string;
  schedules: ScheduledOptions[];
  runner: JobRunner;
}

interface Provider {
  host: Module;
  wrapper: InstanceWrapper<unknown>;
}

function providersOf(modules: ModulesContainer): Provider[] {
  return [...modules.values()].flatMap((host) =>
    [...host.providers.values(), ...host.controllers.values()]
      .filter((wrapper) => !wrapper.isAlias)
      .map((wrapper) => ({ host, wrapper })),
  );
}

/** What can be told before the provider is made. For a factory's, its token is the only clue. */
function prototypeOf({ metatype, token, instance, isFactory }: InstanceWrapper<unknown>): object | undefined {
  if (!metatype) return instance instanceof Object ? (Object.getPrototypeOf(instance) as object) : undefined;
  const type = isFactory ? token : metatype;
  return typeof type === 'function' ? (type.prototype as object) : undefined;
}

function placeOf({ host, wrapper }: Provider): string {
  return `${String(wrapper.name)} in ${host.name}`;
}

function runnerFor({ host, wrapper }: Provider, method: string): JobRunner {
  return {
    async run(context) {
      const moduleRef = host.getProviderByKey<ModuleRef>(ModuleRef).instance;
      return callOf(method, [context])(await resolveForRun(moduleRef, wrapper.token, context, { strict: true }));
    },
  };
}

/** A class that several modules provide under one token counts once. */
export function findScheduledMethods(modules: ModulesContainer): ScheduledMethod[] {
  const seen = new Map<InjectionToken, object[]>();
  return providersOf(modules).flatMap((provider) => {
    const { token } = provider.wrapper;
    const prototype = prototypeOf(provider.wrapper);
    const others = seen.get(token) ?? [];
    if (!prototype || others.includes(prototype)) return [];
    seen.set(token, [...others, prototype]);
    return [...schedulesOf(prototype)].map(([method, schedules]) => ({
      label: `${prototype.constructor.name}.${method}`,
      place: placeOf(provider),
      schedules,
      runner: runnerFor(provider, method),
    }));
  });
}

/** Once the providers exist: a schedule that was not found in time must not be passed over in silence. */
export function checkNoneHidden(modules: ModulesContainer): void {
  for (const provider of providersOf(modules)) {
    const { instance, isFactory } = provider.wrapper;
    if (!isFactory) continue;
    const found = schedulesOf(prototypeOf(provider.wrapper));
    const hidden = [...schedulesOf(instance).keys()].find((method) => !found.has(method));
    if (hidden === undefined) continue;
    throw new SchedulerError(`The factory of ${placeOf(provider)} hides the @Scheduled method ${hidden}.`, {
      code: 'INVALID_ARGUMENT',
      mend: 'Provide it with useClass, or with its class as the token. For an alias, use useExisting.',
    });
  }
}
