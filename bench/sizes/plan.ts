// The CPU that `plan` takes for an edit to one cluster, with the whole fleet in one YAML file.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { withResourceRefs } from '../../testkit/model/composed.ts';
import { inferenceCluster, secretsOf, underTest, type World } from '../../testkit/model/index.ts';
import { MAIN } from '../../testkit/support/server.ts';
import { fleetOf } from '../events/fleet.ts';
import { stored } from '../requests/stored.ts';

/** Makes the program write what it has used to a fourth stream as it exits. */
const REPORT_USAGE =
  'data:text/javascript,import{writeSync}from"node:fs";process.on("exit",()=>writeSync(3,JSON.stringify(process.resourceUsage())))';

/** As `kubectl get -o yaml` prints it: one List, with sorted keys and no managedFields but those in a snapshot. */
function dumpOf({ store }: World): string {
  const style = {
    version: '1.1',
    indentSeq: false,
    sortMapEntries: true,
    aliasDuplicateObjects: false,
  } as const;
  const items = store
    .filter(({ kind }) => kind !== 'Secret')
    .map((each) => stored(withResourceRefs(store, each)))
    .map((each) => stringify([{ ...each, metadata: { ...each.metadata, managedFields: undefined } }], style));
  return `apiVersion: v1\nitems:\n${items.join('')}kind: List\nmetadata:\n  resourceVersion: ""\n`;
}

export async function timePlan(clusters: number) {
  const live = dumpOf((await fleetOf(underTest, clusters)).world);
  const edit = inferenceCluster('gpu0', { secrets: secretsOf('gpu0'), gateway: { replicas: 3 } });
  const cwd = mkdtempSync(join(tmpdir(), 'bench-plan-'));
  try {
    writeFileSync(join(cwd, 'live.yaml'), live);
    const args = ['--import', REPORT_USAGE, MAIN, 'plan', '--output', 'json', '-', 'live.yaml'];
    const { status, output } = spawnSync(process.execPath, args, {
      cwd,
      input: stringify(edit),
      stdio: ['pipe', 'pipe', 'inherit', 'pipe'],
      maxBuffer: Infinity,
    });
    assert.equal(status, 0);
    const [{ xrs }, usage] = [JSON.parse(String(output[1])), JSON.parse(String(output[3]))];
    const touched = xrs.filter(({ changes, warnings }: any) => changes.length + warnings.length > 0);
    assert.deepEqual(
      touched.map(({ name }: any) => name),
      ['gpu0'],
    );
    const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
    return { clusters, xrs: xrs.length as number, bytes: live.length, seconds, mib: usage.maxRSS / 1024 };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
