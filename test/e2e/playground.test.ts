// The playground runs the tutorial's own commands, so this tests both.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { blocks } from '../../testkit/plane/install/guide.ts';
import { binary, projectFile } from '../../testkit/plane/system/tools.ts';
import { TEST_TIMEOUT } from './fleet/expect.ts';

const shell = async (command: string) => {
  const env = { PATH: `${dirname(binary('kubectl'))}:${process.env.PATH}`, HOME: process.env.PLANE_ROOT };
  return (await promisify(execFile)('bash', ['-ec', command], { env, cwd: projectFile('.') })).stdout;
};

test(
  'the playground follows the tutorial, ends with commands that work from outside it, and can be cleaned up',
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

      const [ofControl, ofWorkload] = [control, workload].map((command) => command.split(' ')[2]);
      const inWorkload = (what: string) =>
        shell(`kubectl --kubeconfig ${ofWorkload} get ${what} --all-namespaces`);
      expect(await inWorkload("services -o 'jsonpath={..loadBalancerSourceRanges}'")).toBe(
        '["198.51.100.7/32"]',
      );
      const [cleanUp] = blocks('tutorial.md#Clean up', 'sh');
      await shell(`export KUBECONFIG=${ofControl}\n${cleanUp.replace('workload.kubeconfig', ofWorkload)}`);
      expect(await inWorkload('gateways,httproutes -o name')).toBe('');
      expect(await inWorkload('services')).not.toContain('LoadBalancer');
      expect(await shell(`kubectl --kubeconfig ${ofControl} get secrets -o name`)).not.toContain(
        'secret/workload',
      );
    } finally {
      playground.kill();
    }
    expect(await exit).toEqual([0, null]);
  },
  TEST_TIMEOUT,
);
