import manifest from '../package.json' with { type: 'json' };
import { HELP, parseCommand, type Command } from './cli/flags.ts';

/** Resolves to the exit code. Each command imports its modules only when it runs, so it starts faster. */
async function run(command: Command): Promise<number> {
  switch (command.name) {
    case 'help':
      process.stdout.write(HELP);
      return 0;
    case 'version':
      process.stdout.write(`${manifest.version}\n`);
      return 0;
    case 'explain': {
      const { explain } = await import('./cli/explain/command.ts');
      return explain(command.args);
    }
    case 'plan': {
      const { plan } = await import('./cli/plan/command.ts');
      return plan(command.args);
    }
    case 'serve': {
      const { serve } = await import('./server/serve.ts');
      // Exit at once, because the metrics server or a connection that is still open would keep Node running.
      return process.exit(await serve(command.options, manifest.version));
    }
  }
}

const command = parseCommand(process.argv.slice(2), process.env);
if (command.ok) {
  process.exitCode = await run(command.value);
} else {
  process.stderr.write(`${manifest.name}: ${command.error}\nSee ${manifest.name} --help.\n`);
  process.exitCode = 2;
}
