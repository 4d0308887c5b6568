// Another function, as a server of its own. It composes the resources that its Input lists.
import { STAND_INS } from '../../../testkit/examples/stand-ins.ts';
import { serveFunction } from '../../../testkit/plane/stand-ins/function.ts';

serveFunction((request) => {
  const desired = (request.desired = { composite: undefined, resources: {} });
  STAND_INS['function-patch-and-transform'](request.observed?.resources ?? {}, desired.resources, request);
  return { desired };
});
