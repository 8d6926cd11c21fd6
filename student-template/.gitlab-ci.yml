test:
  image: node:22
  script:
    - npm install
    - npm run grade -- --junit reports
  artifacts:
    when: always
    reports:
      junit: reports/*.xml
