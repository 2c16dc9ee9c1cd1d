server:
  port: ${FIXPROOF_PORT:8080}
  address: ${FIXPROOF_ADDRESS:127.0.0.1}
  tomcat:
    accept-count: 1000

spring:
  application:
    name: fixproof
  main:
    banner-mode: "off"
  jmx:
    enabled: false
  jpa:
    open-in-view: false
  lifecycle:
    timeout-per-shutdown-phase: 25s
  mvc:
    # curl labels an upload as a form, which this filter would then swallow.
    formcontent:
      filter:
        enabled: false
    servlet:
      load-on-startup: 1
    async:
      request-timeout: 10m

management:
  endpoints:
    web:
      exposure:
        include: health,prometheus
  endpoint:
    health:
      probes:
        enabled: true
      group:
        readiness:
          include: readinessState,db
  observations:
    enable:
      spring.security: false

springdoc:
  use-fqn: true
  enable-kotlin: false
  paths-to-match: /api/v1/**
  default-produces-media-type: application/json
  api-docs:
    path: /api/v1/openapi.json
  swagger-ui:
    path: /api/docs
    disable-swagger-default-url: true

fixproof:
  log-format: json

log-structures:
  json: ecs
  text: ""

logging:
  structured:
    format:
      console: ${log-structures.${fixproof.log-format}}
  pattern:
    console: "%d{HH:mm:ss} %-5level %logger{0}: %msg %kvp%n"
  level:
    root: warn
    dev.fixproof: info
    org.springdoc: error
    # These would log prompts, which hold tenants' source.
    org.springframework.ai: "off"
    org.apache.hc: warn
