// The playground runs the tutorial's own commands, so this tests both.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { binary, projectFile } from '../../testkit/plane/system/tools.ts';
import { TEST_TIMEOUT } from './fleet/expect.ts';

const shell = async (command: string) => {
  const env = { PATH: `${dirname(binary('kubectl'))}:${process.env.PATH}`, HOME: process.env.PLANE_ROOT };
  return (await promisify(execFile)('bash', ['-c', command], { env })).stdout;
};

test(
  'the playground follows the tutorial, and ends with commands that work from outside it',
  async () => {
    const playground = spawn(process.execPath, ['--import=tsx', 'testkit/plane/playground/main.ts'], {
      cwd: projectFile('.'),
      env: { ...process.env, PLANE_PREBUILT: '1' },
    });
    const exit = once(playground, 'exit');
    let printed = '';
    try {
      await new Promise((resolve, reject) => {
        for (const stream of [playground.stdout, playground.stderr])
          stream.on('data', (text) => /== Ready.* curl .*'\n/s.test((printed += text)) && resolve(true));
        void exit.then(() => reject(new Error(`The playground ended:\n${printed}`)));
      });
      const [tutorial, ending] = printed.split('== Ready');
      expect(tutorial).toContain('no pod with app=vllm is Ready');
      expect(tutorial).toContain('"content":"Hello from workload/vllm-');

      const [control, workload, curl] = ending.match(/(?<=^ {2}).+/gm)!;
      expect(await shell(control)).toContain('modelroute.inference.fn.crossplane.io/qwen');
      expect(await shell(workload)).toContain('httproute.gateway.networking.k8s.io/qwen');
      expect(JSON.parse(await shell(curl)).choices[0].message.content).toContain('Hello from workload/');
    } finally {
      playground.kill();
    }
    expect(await exit).toEqual([0, null]);
  },
  TEST_TIMEOUT,
);
