// LiteLLM's proxy at its cheapest: one worker, one master key, and no database or callbacks.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Program } from '../../testkit/plane/system/program.ts';
import type { Site } from '../../testkit/plane/system/site.ts';
import { MODEL } from './world.ts';

const KEY = 'sk-benchmark-0123456789abcdef0123456789abcdef';

export async function startLiteLlm(site: Site, serverUrl: string) {
  const config = join(site.stateDir, 'litellm.yaml');
  const deployment = { model: `hosted_vllm/${MODEL}`, api_base: serverUrl, api_key: 'unused' };
  writeFileSync(
    config,
    stringify({
      model_list: [{ model_name: MODEL, litellm_params: deployment }],
      general_settings: { master_key: KEY },
    }),
  );
  const port = site.port();
  const program = new Program(site, 'litellm', () => ({
    command: [process.env.LITELLM!, '--config', config, '--host', '127.0.0.1', '--port', String(port)],
    // It would otherwise download its table of prices.
    env: {
      HOME: site.stateDir,
      LITELLM_LOCAL_MODEL_COST_MAP: 'True',
      LITELLM_LOG: 'ERROR',
      LITELLM_MODE: 'PRODUCTION',
    },
    ready: async () => (await fetch(`http://127.0.0.1:${port}/health/liveliness`)).ok,
  }));
  await program.start();
  return { url: `http://127.0.0.1:${port}/v1`, apiKey: KEY, pid: program.pid! };
}
