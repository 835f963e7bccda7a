from rogueboard.cli import main

main()
