"""A function that does nothing, on the stock Python SDK. Usage: python.py ADDRESS"""

import sys

from crossplane.function import logging, response, runtime
from crossplane.function.proto.v1 import run_function_pb2_grpc as grpcv1


class PassThrough(grpcv1.FunctionRunnerService):
    async def RunFunction(self, req, _context):
        return response.to(req)


logging.configure(level=logging.Level.INFO)
runtime.serve(PassThrough(), sys.argv[1], creds=None, insecure=True)
