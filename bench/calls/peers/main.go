// A function that does nothing, on the stock Go SDK. Usage: pass-through ADDRESS
package main

import (
	"context"
	"log"
	"os"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
)

const maxRequestBytes = 16 << 20

type passThrough struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (passThrough) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return response.To(req, response.DefaultTTL), nil
}

func main() {
	log.Fatal(function.Serve(passThrough{},
		function.Listen("tcp", os.Args[1]),
		function.Insecure(true),
		function.MaxRecvMessageSize(maxRequestBytes),
		function.WithMetricsServer("127.0.0.1:0")))
}
