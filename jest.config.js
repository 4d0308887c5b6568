const project = (displayName) => ({
  displayName,
  testMatch: [`<rootDir>/test/${displayName}/**/*.test.ts`],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
});

export default {
  testSequencer: '<rootDir>/testkit/support/jest-sequencer.js',
  projects: [
    // Node alone.
    { ...project('unit'), testEnvironment: '<rootDir>/testkit/support/jest-environment.js' },
    // The real crossplane CLI, a registry, and npm.
    project('cli'),
    // A real control plane.
    project('e2e'),
    // A real control plane under a burst of routes, which needs the machine to itself.
    project('load'),
  ],
};
