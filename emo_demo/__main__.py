from emo_demo.cli import main

main()
