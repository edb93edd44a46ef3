from dovetile.cli import main

main()
