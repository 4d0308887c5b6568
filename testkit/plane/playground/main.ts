// npm run playground: starts a plane with two workload clusters, runs the commands of docs/tutorial.md on it, and leaves it up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { type Block, blocksOf } from '../../docs/blocks.ts';
import { kinds, ref, startPlane } from '../index.ts';
import { credentialsOf } from '../one-url.ts';
import { startCloud } from './cloud.ts';
import { openHome } from './home.ts';

async function runStep({ heading, code }: Block): Promise<void> {
  console.log(`\n== ${heading}\n\n${code}`);
  const script = `source "$0"\n${code}`;
  const [status] = await once(spawn('bash', ['-ec', script, home.environment], { stdio: 'inherit' }), 'exit');
  if (status !== 0) throw new Error(`The tutorial's step "${heading}" failed.`);
}

console.log('Starting a control plane and two workload clusters...');
const plane = await startPlane({ name: 'playground' });
const home = openHome(plane);
await startCloud(plane, home);

for (const block of blocksOf('docs/tutorial.md'))
  if (block.language === 'sh' && /^[1-5]\./.test(block.heading)) await runStep(block);

const { url, apiKey } = await credentialsOf(plane.kube, ref(kinds.ApiKey, 'web-app', 'default'), 600_000);
home.setVariables({ OPENAI_BASE_URL: url, OPENAI_API_KEY: apiKey });
console.log(`
== Ready

gpu-east and gpu-west serve the model behind ${url}. That address exists only
in the playground's network. To get there, run this in another terminal, or add -c 'COMMAND' for one command:

  ${join(home.dir, 'shell')}

In that shell, kubectl points at the control plane, and OPENAI_BASE_URL and OPENAI_API_KEY hold the URL and its key.
Its folder has gpu-east.kubeconfig and gpu-west.kubeconfig. Stop a cluster, and see the requests go on:

  examples/tutorial/ask.sh 10
  cloud stop gpu-west
  examples/tutorial/ask.sh 10
  cloud start gpu-west

gpu-east is the only front door, so the URL stops with that one. The rest of docs/tutorial.md, and docs/guides, work there
as they are written. Ctrl-C here stops everything. Logs are in ${plane.logDir}.`);
