// The inner half of isolate.ts. Plain JavaScript, so that it starts without a compiler.
import { execFileSync, spawn } from 'node:child_process';
import { forward } from './forward.js';

const [forwards, ...command] = process.argv.slice(2);
execFileSync('ip', ['link', 'set', 'lo', 'up']);
for (const [from, to] of JSON.parse(forwards)) forward(from, to);

const child = spawn('setpriv', ['--pdeathsig', 'KILL', ...command], { stdio: 'inherit' });
child.on('exit', (code) => process.exit(code ?? 1));
process.on('SIGTERM', () => child.kill());
