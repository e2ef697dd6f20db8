from clozecraft.cli.main import main

main()
