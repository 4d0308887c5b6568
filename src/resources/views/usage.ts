import { type Reference, referenceTo } from '../reference.ts';
import { ResourceView } from './resource.ts';

/** Crossplane's Usage. */
export class UsageView extends ResourceView {
  /** The resource that it protects. */
  get of(): Reference | undefined {
    return this.end('of');
  }

  /** The user. */
  get by(): Reference | undefined {
    return this.end('by');
  }

  /** Whether Crossplane has taken it up. Until then it protects nothing, and goes at once if its XR is deleted. */
  get isInForce(): boolean {
    // One whose user is missing has its finalizer, and never turns Ready.
    return this.holds('Ready') || this.has('metadata', 'finalizers');
  }

  get replaysDeletion(): boolean {
    return this.document.get('spec', 'replayDeletion') === true;
  }

  private end(end: 'of' | 'by'): Reference | undefined {
    return referenceTo({
      apiVersion: this.text('spec', end, 'apiVersion'),
      kind: this.text('spec', end, 'kind'),
      name: this.text('spec', end, 'resourceRef', 'name'),
    });
  }
}
