from openassert.cli import main

main()
