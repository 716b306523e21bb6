test('unity', python, args: [files('check_unity.py'), cc.cmd_array()], suite: 'unity', timeout: 120)
