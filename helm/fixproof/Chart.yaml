apiVersion: v2
name: fixproof
description: Proves or refutes security patches by experiment, in single-use Pods.
type: application
version: 0.1.0
appVersion: 0.1.0
