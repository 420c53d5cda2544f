apiVersion: v1
kind: Config
current-context: admin
clusters:
  - {name: test, cluster: {server: "https://127.0.0.1:6443", certificate-authority: /run/kube/certificate.pem}}
  - {name: closed, cluster: {server: "https://127.0.0.1:6444", certificate-authority: /run/kube/certificate.pem}}
users:
  - {name: admin, user: {token: admin}}
  - {name: ada, user: {token: ada}}
  - {name: bob, user: {token: bob}}
  - {name: expired, user: {token: expired}}
contexts:
  - {name: admin, context: {cluster: test, user: admin, namespace: vision}}
  - {name: ada, context: {cluster: test, user: ada, namespace: vision}}
  - {name: "vision/api-test:6443/ada@example.org", context: {cluster: test, user: ada, namespace: vision}}
  - {name: bob, context: {cluster: test, user: bob, namespace: vision}}
  - {name: expired, context: {cluster: test, user: expired}}
  - {name: closed, context: {cluster: closed, user: ada}}
