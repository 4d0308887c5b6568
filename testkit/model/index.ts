export { clone, conditionOf, shippedInput } from './objects.ts';
export type { Step } from './pipeline.ts';
export { gateways } from './providers.ts';
export * from './samples.ts';
export { inProcess } from './transport.ts';
export { World } from './world.ts';
