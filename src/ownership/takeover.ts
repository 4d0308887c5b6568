// Two XRs may want to take over the same object at once, each going by a snapshot that shows it to be free. The provider
// would let both write. So they settle it on the control plane first:
//
//   1. An Object announces the takeover with a label that holds the UID of the object.
//   2. It goes ahead once a lookup of that label finds it, and no other Object. Of two that announce at once, the one
//      whose name sorts later withdraws.
//
// The winner keeps the label, as a rival may still come with a snapshot from before the takeover.
import type { Call } from '../function/call.ts';
import { answerTo, lookupOf } from '../function/lookup.ts';
import { ANNOTATION, LABEL } from '../function/names.ts';
import { healthOf } from '../resources/health.ts';
import { OBJECT } from '../resources/object.ts';
import { ObjectView } from '../resources/views/object.ts';
import { digest } from '../util/text.ts';

export interface Takeover {
  readonly mayGoAhead: boolean;
  /** The value of the label, unless the Object must not announce the takeover now. */
  readonly announcement?: string;
  /** The mark of an XR that has come first. */
  readonly winner?: string;
  /** The mark of an XR that must withdraw before this one can go ahead. */
  readonly undecided?: string | undefined;
}

/** The lookup puts each Object into the request a second time, so a large stack takes over a few at a time. */
export class TakeoverAllowance {
  #bytesLeft = 256 * 1024;

  admits(object: ObjectView): boolean {
    if (this.#bytesLeft <= 0) return false;
    this.#bytesLeft -= object.bytes;
    return true;
  }
}

export function settleTakeover(call: Call, own: ObjectView, allowance?: TakeoverAllowance): Takeover {
  const uid = own.snapshot?.uid;
  // An Object with no UID comes from a file, as in `crossplane render`, and has no rivals.
  if (uid === undefined || own.uid === undefined) return { mayGoAhead: true };
  // One that fails could not go ahead, and must not hold up others.
  if (healthOf(own).error !== undefined || allowance?.admits(own) === false) return { mayGoAhead: false };

  const announcement = digest(32, uid);
  const lookup = lookupOf('takeover', { ...OBJECT, match: { labels: { [LABEL.takeover]: announcement } } });
  const announced = (answerTo(call, lookup) ?? []).map((document) => new ObjectView(document));
  const rivals = announced.filter((each) => each.uid !== own.uid);
  const hasAnnounced = rivals.length < announced.length;
  const winner = rivals.find(
    (rival) => !hasAnnounced || rival.hasPassedCheck || placeOf(rival) < placeOf(own),
  );
  if (winner) return { mayGoAhead: false, winner: markOn(winner) };
  const [rival] = rivals;
  return { mayGoAhead: hasAnnounced && !rival, undecided: rival && markOn(rival), announcement };
}

function markOn(object: ObjectView): string {
  return object.manifest.annotation(ANNOTATION.owner) ?? placeOf(object);
}

function placeOf({ namespace = '', name = '' }: ObjectView): string {
  return `${namespace}/${name}`;
}
