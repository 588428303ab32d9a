from commands.cli.main import main

main()
