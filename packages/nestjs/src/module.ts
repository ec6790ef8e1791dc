import type { DynamicModule } from '@nestjs/common';
import { ModuleRef, ModulesContainer } from '@nestjs/core';
import { SchedulerError } from '#values';
import { Lifecycle } from './lifecycle.js';
import { type EscapementAsyncOptions, type EscapementOptions, readModuleOptions } from './options.js';
import { SchedulerService } from './scheduler-service.js';

const OPTIONS = Symbol('EscapementOptions');

/**
 * Nest calls hooks by a module's distance from the root, and would start a global module first and destroy it last.
 * Jobs use every other module, so this one goes nearer than the root itself. Nest has no option for that.
 */
function startLastAndStopFirst(modules: ModulesContainer): void {
  const copies = [...modules.values()].filter(({ metatype }) => metatype === EscapementModule);
  if (copies.length > 1) {
    throw new SchedulerError(`EscapementModule is set up ${copies.length} times in one application.`, {
      code: 'ALREADY_EXISTS',
      mend: 'Call forRoot once, in the root module. It is global.',
    });
  }
  for (const module of copies) module.distance = -1;
}

/** Global: import it once, and any provider can inject `SchedulerService` and use `@Scheduled`. */
export class EscapementModule {
  static forRoot(options: EscapementOptions): DynamicModule {
    return EscapementModule.forRootAsync({ useFactory: () => options });
  }

  static forRootAsync({ imports = [], inject = [], useFactory }: EscapementAsyncOptions): DynamicModule {
    return {
      module: EscapementModule,
      global: true,
      imports,
      providers: [
        { provide: OPTIONS, inject, useFactory },
        {
          provide: Lifecycle,
          inject: [OPTIONS, ModulesContainer, ModuleRef],
          useFactory(options: EscapementOptions, modules: ModulesContainer, moduleRef: ModuleRef) {
            startLastAndStopFirst(modules);
            return Lifecycle.open({ config: readModuleOptions(options), modules, moduleRef });
          },
        },
        { provide: SchedulerService, inject: [Lifecycle], useFactory: ({ scheduler }: Lifecycle) => scheduler },
      ],
      exports: [SchedulerService],
    };
  }
}
